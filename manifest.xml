<?xml version="1.0" encoding="UTF-8"?>
<OfficeApp xmlns="http://schemas.microsoft.com/office/appforoffice/1.1"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xmlns:bt="http://schemas.microsoft.com/office/officeappbasictypes/1.0"
    xsi:type="TaskPaneApp">
  <Id>699e761c-bcc9-4b27-bdd0-c0c393ba7b2f</Id>
  <Version>1.0.0.0</Version>
  <ProviderName>Zhangfa</ProviderName>
  <DefaultLocale>en-US</DefaultLocale>
  <DisplayName DefaultValue="Zhangfa">
    <Override Locale="zh-CN" Value="章法"/>
  </DisplayName>
  <Description DefaultValue="Recognise every paragraph's role, and write the roles back as styles.">
    <Override Locale="zh-CN" Value="识别每个段落的角色，并把角色写回为样式。"/>
  </Description>
  <IconUrl DefaultValue="https://localhost:8737/assets/icon-32.png"/>
  <HighResolutionIconUrl DefaultValue="https://localhost:8737/assets/icon-64.png"/>
  <SupportUrl DefaultValue="https://localhost:8737/"/>
  <Hosts>
    <Host Name="Document"/>
  </Hosts>
  <!-- No requirement set: an older Word must still open the pane, which tells its user what to do. -->
  <DefaultSettings>
    <SourceLocation DefaultValue="https://localhost:8737/taskpane.html"/>
  </DefaultSettings>
  <Permissions>ReadWriteDocument</Permissions>
  <VersionOverrides xmlns="http://schemas.microsoft.com/office/taskpaneappversionoverrides" xsi:type="VersionOverridesV1_0">
    <Hosts>
      <Host xsi:type="Document">
        <DesktopFormFactor>
          <ExtensionPoint xsi:type="PrimaryCommandSurface">
            <OfficeTab id="TabHome">
              <Group id="Zhangfa.Group">
                <Label resid="Name"/>
                <Icon>
                  <bt:Image size="16" resid="Icon16"/>
                  <bt:Image size="32" resid="Icon32"/>
                  <bt:Image size="80" resid="Icon80"/>
                </Icon>
                <Control xsi:type="Button" id="Zhangfa.ShowPane">
                  <Label resid="Button"/>
                  <Supertip>
                    <Title resid="Button"/>
                    <Description resid="Tip"/>
                  </Supertip>
                  <Icon>
                    <bt:Image size="16" resid="Icon16"/>
                    <bt:Image size="32" resid="Icon32"/>
                    <bt:Image size="80" resid="Icon80"/>
                  </Icon>
                  <Action xsi:type="ShowTaskpane">
                    <TaskpaneId>Zhangfa.Pane</TaskpaneId>
                    <SourceLocation resid="Pane"/>
                  </Action>
                </Control>
              </Group>
            </OfficeTab>
          </ExtensionPoint>
        </DesktopFormFactor>
      </Host>
    </Hosts>
    <Resources>
      <bt:Images>
        <bt:Image id="Icon16" DefaultValue="https://localhost:8737/assets/icon-16.png"/>
        <bt:Image id="Icon32" DefaultValue="https://localhost:8737/assets/icon-32.png"/>
        <bt:Image id="Icon80" DefaultValue="https://localhost:8737/assets/icon-80.png"/>
      </bt:Images>
      <bt:Urls>
        <bt:Url id="Pane" DefaultValue="https://localhost:8737/taskpane.html"/>
      </bt:Urls>
      <bt:ShortStrings>
        <bt:String id="Name" DefaultValue="Zhangfa">
          <bt:Override Locale="zh-CN" Value="章法"/>
        </bt:String>
        <bt:String id="Button" DefaultValue="Paragraph roles">
          <bt:Override Locale="zh-CN" Value="段落角色"/>
        </bt:String>
      </bt:ShortStrings>
      <bt:LongStrings>
        <bt:String id="Tip" DefaultValue="See the role of each paragraph, correct it, and apply real styles.">
          <bt:Override Locale="zh-CN" Value="查看并纠正各段落的角色，再套用真正的样式。"/>
        </bt:String>
      </bt:LongStrings>
    </Resources>
  </VersionOverrides>
</OfficeApp>
